<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="things" tilewidth="32" tileheight="32" tilecount="88" columns="8" objectalignment="bottom">
 <image source="../images/things.png" width="256" height="352" />
 <tile id="0" type="hero">
  <objectgroup>
   <object id="1" x="11" y="16" width="10" height="15" />
  </objectgroup>
  <animation>
   <frame tileid="0" duration="160" />
   <frame tileid="1" duration="160" />
   <frame tileid="2" duration="160" />
   <frame tileid="3" duration="160" />
   <frame tileid="4" duration="160" />
   <frame tileid="5" duration="160" />
   <frame tileid="6" duration="160" />
   <frame tileid="7" duration="160" />
  </animation>
 </tile>
 <tile id="32" type="lantern">
  <properties>
   <property name="collision" value="trigger" />
  </properties>
  <objectgroup>
   <object id="1" x="8" y="-48" width="16" height="80" />
  </objectgroup>
 </tile>
 <tile id="37" type="sign">
  <properties>
   <property name="collision" value="trigger" />
   <property name="text" value="" />
  </properties>
  <objectgroup>
   <object id="1" x="-8" y="-16" width="48" height="48" />
  </objectgroup>
 </tile>
 <tile id="40" type="mushroom">
  <properties>
   <property name="collision" value="trigger" />
  </properties>
  <objectgroup>
   <object id="1" x="7" y="21" width="18" height="11" />
  </objectgroup>
 </tile>
 <tile id="48" type="ember">
  <properties>
   <property name="collision" value="trigger" />
  </properties>
  <objectgroup>
   <object id="1" x="10" y="17" width="12" height="14" />
  </objectgroup>
  <animation>
   <frame tileid="48" duration="90" />
   <frame tileid="49" duration="90" />
   <frame tileid="50" duration="90" />
   <frame tileid="51" duration="90" />
   <frame tileid="52" duration="90" />
   <frame tileid="53" duration="90" />
   <frame tileid="54" duration="90" />
   <frame tileid="55" duration="90" />
  </animation>
 </tile>
 <tile id="56" type="heart">
  <properties>
   <property name="collision" value="trigger" />
  </properties>
  <objectgroup>
   <object id="1" x="10" y="18" width="12" height="12" />
  </objectgroup>
  <animation>
   <frame tileid="56" duration="110" />
   <frame tileid="57" duration="110" />
   <frame tileid="58" duration="110" />
   <frame tileid="59" duration="110" />
   <frame tileid="60" duration="110" />
   <frame tileid="61" duration="110" />
   <frame tileid="62" duration="110" />
   <frame tileid="63" duration="110" />
  </animation>
 </tile>
 <tile id="64" type="beetle">
  <properties>
   <property name="collision" value="trigger" />
   <property name="speed" type="float" value="1.5" />
  </properties>
  <objectgroup>
   <object id="1" x="9" y="21" width="14" height="11" />
  </objectgroup>
  <animation>
   <frame tileid="64" duration="70" />
   <frame tileid="65" duration="70" />
   <frame tileid="66" duration="70" />
   <frame tileid="67" duration="70" />
   <frame tileid="68" duration="70" />
   <frame tileid="69" duration="70" />
   <frame tileid="70" duration="70" />
   <frame tileid="71" duration="70" />
  </animation>
 </tile>
 <tile id="72" type="burr">
  <properties>
   <property name="collision" value="trigger" />
   <property name="speed" type="float" value="2.0" />
  </properties>
  <objectgroup>
   <object id="1" x="10" y="20" width="12" height="12" />
  </objectgroup>
  <animation>
   <frame tileid="72" duration="60" />
   <frame tileid="73" duration="60" />
   <frame tileid="74" duration="60" />
   <frame tileid="75" duration="60" />
   <frame tileid="76" duration="60" />
   <frame tileid="77" duration="60" />
   <frame tileid="78" duration="60" />
   <frame tileid="79" duration="60" />
  </animation>
 </tile>
 <tile id="80" type="wasp">
  <properties>
   <property name="collision" value="trigger" />
   <property name="seconds" type="float" value="1.5" />
  </properties>
  <objectgroup>
   <object id="1" x="10" y="20" width="12" height="9" />
  </objectgroup>
  <animation>
   <frame tileid="80" duration="60" />
   <frame tileid="81" duration="60" />
   <frame tileid="82" duration="60" />
   <frame tileid="83" duration="60" />
  </animation>
 </tile>
</tileset>