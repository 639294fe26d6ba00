<?xml version="1.0" encoding="UTF-8"?>
<games version="1">
  <game variant="international">
    <tag name="Event">Every element &amp; attribute of version 1</tag>
    <tag name="GameType">20</tag>
    <tag name="FEN">W:WK43:B17,28,38,40</tag>
    <move number="1" side="white" from="43" via="32 23" to="45" takes="28 38 40" mark="!" fen="B:WK45:B17"/>
    <nag value="1"/>
    <comment>two
lines</comment>
    <variation>
      <move number="1" side="white" from="43" via="21 12" to="45" takes="17 38 40" fen="B:WK45:B28"/>
      <move number="1" side="black" from="28" to="32" fen="W:WK45:B32"/>
    </variation>
    <move number="1" side="black" from="17" to="21" fen="W:WK45:B21"/>
    <setup>W:W33:B18</setup>
    <move number="2" side="white" from="33" to="29" fen="B:W29:B18"/>
    <gap written="-"/>
    <move number="3" written="29-24"/>
  </game>
  <game variant="international" detected="true">
    <move number="1" side="white" from="32" to="28" fen="B:W28,31,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20"/>
    <move number="1" side="black" from="19" to="23" fen="W:W28,31,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50:B1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,20,23"/>
    <move number="2" written="37-32"/>
    <move number="2" ellipsis="true" written="10-14"/>
  </game>
  <game variant="chascona">
    <tag name="Variant">La Chascona</tag>
    <move number="1" side="white" to="a1" fen="B:Wa1:B:H8,9"/>
    <move number="1" side="black" to="b2" fen="W:Wa1:Bb2:H8,8"/>
    <move number="2" side="white" to="d1" fen="B:Wa1,d1:Bb2:H7,8"/>
    <move number="2" side="black" to="d2" fen="W:Wa1,d1:Bb2,d2:H7,7"/>
    <move number="3" side="white" to="g1" removes="b2" fen="B:Wa1,d1,g1:Bd2:H6,7"/>
  </game>
  <game variant="international" detected="true">
    <tag name="FEN">W:W21:B5</tag>
  </game>
</games>
