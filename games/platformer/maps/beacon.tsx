<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="beacon" tilewidth="48" tileheight="80" tilecount="9" columns="9" objectalignment="bottom">
 <image source="../images/beacon.png" width="432" height="80" />
 <tile id="0" type="beacon">
  <properties>
   <property name="collision" value="trigger" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="-48" width="48" height="128" />
  </objectgroup>
 </tile>
</tileset>