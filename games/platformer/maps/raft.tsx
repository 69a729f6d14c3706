<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="raft" tilewidth="48" tileheight="16" tilecount="1" columns="1" objectalignment="bottom">
 <image source="../images/raft.png" width="48" height="16" />
 <tile id="0" type="raft">
  <properties>
   <property name="collision" value="one_way" />
   <property name="seconds" type="float" value="2.5" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0" width="48" height="8" />
  </objectgroup>
 </tile>
</tileset>