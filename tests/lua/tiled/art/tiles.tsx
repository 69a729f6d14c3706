<?xml version="1.0" encoding="UTF-8"?>
<tileset name="tiles" tilewidth="8" tileheight="8" spacing="2" margin="1">
 <properties><property name="biome" value="cave"/></properties>
 <image source="tiles.png"/>
 <tile id="1" type="ledge">
  <properties><property name="biome" value="moss"/><property name="grip" type="float" value="0.5"/></properties>
  <objectgroup><object id="1" x="1" y="4" width="7" height="4"/></objectgroup>
 </tile>
 <tile id="2">
  <properties><property name="collision" value="trigger"/></properties>
  <animation><frame tileid="2" duration="100"/><frame tileid="0" duration="100"/></animation>
 </tile>
</tileset>
