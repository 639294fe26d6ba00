<?xml version="1.0" encoding="UTF-8"?>
<games version="1">
  <game variant="international">
    <tag name="Event">Invalid sample: wrong-takes</tag>
    <move number="1" side="white" from="32" to="28"/>
    <move number="1" side="black" from="19" to="23"/>
    <move number="2" side="white" from="28" to="19" takes="24"/>
  </game>
</games>
