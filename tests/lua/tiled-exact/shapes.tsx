<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="shapes" tilewidth="16" tileheight="16" tilecount="56" columns="8">
 <image source="white.png" width="128" height="112"/>
 <tile id="0"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup></tile>
 <tile id="1"><objectgroup><object x="0" y="4" width="16" height="8"><ellipse/></object></objectgroup></tile>
 <tile id="2">
  <objectgroup><object x="0" y="2" width="4" height="14"/><object x="12" y="6" width="4" height="10"/></objectgroup>
 </tile>
 <tile id="3"><objectgroup><object x="0" y="0"><polygon points="0,0 8,12 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="4"><objectgroup><object x="8" y="0" width="8" height="8" rotation="45"/></objectgroup></tile>
 <tile id="5"><properties><property name="ladder" type="bool" value="true"/></properties></tile>
 <tile id="6"><properties><property name="collision" type="bool" value="true"/></properties></tile>
 <tile id="7"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
</tileset>
