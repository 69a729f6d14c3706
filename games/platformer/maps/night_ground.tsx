<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="night_ground" tilewidth="16" tileheight="16" tilecount="224" columns="16">
 <image source="../images/night_ground.png" width="256" height="224" />
 <tile id="144">
  <properties>
   <property name="collision" value="one_way" />
  </properties>
 </tile>
 <tile id="145">
  <properties>
   <property name="collision" value="one_way" />
  </properties>
 </tile>
 <tile id="146">
  <properties>
   <property name="collision" value="one_way" />
  </properties>
 </tile>
 <tile id="148" type="thorns">
  <properties>
   <property name="collision" value="trigger" />
  </properties>
  <objectgroup>
   <object id="1" x="3" y="9" width="10" height="7" />
  </objectgroup>
 </tile>
 <tile id="149" type="water">
  <properties>
   <property name="collision" value="trigger" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="10" width="16" height="6" />
  </objectgroup>
  <animation>
   <frame tileid="149" duration="130" />
   <frame tileid="150" duration="130" />
   <frame tileid="151" duration="130" />
   <frame tileid="152" duration="130" />
   <frame tileid="153" duration="130" />
   <frame tileid="154" duration="130" />
   <frame tileid="155" duration="130" />
   <frame tileid="156" duration="130" />
  </animation>
 </tile>
 <tile id="157">
  <properties>
   <property name="collision" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="158">
  <properties>
   <property name="collision" type="bool" value="false" />
  </properties>
 </tile>
 <tile id="159">
  <animation>
   <frame tileid="159" duration="80" />
   <frame tileid="160" duration="80" />
   <frame tileid="161" duration="80" />
   <frame tileid="162" duration="80" />
  </animation>
 </tile>
 <tile id="163">
  <animation>
   <frame tileid="163" duration="80" />
   <frame tileid="164" duration="80" />
   <frame tileid="165" duration="80" />
   <frame tileid="166" duration="80" />
  </animation>
 </tile>
 <tile id="176">
  <animation>
   <frame tileid="176" duration="500" />
   <frame tileid="177" duration="500" />
  </animation>
 </tile>
 <tile id="178">
  <animation>
   <frame tileid="178" duration="570" />
   <frame tileid="179" duration="570" />
  </animation>
 </tile>
 <tile id="180">
  <animation>
   <frame tileid="180" duration="640" />
   <frame tileid="181" duration="640" />
  </animation>
 </tile>
 <tile id="182">
  <animation>
   <frame tileid="182" duration="710" />
   <frame tileid="183" duration="710" />
  </animation>
 </tile>
 <tile id="184">
  <animation>
   <frame tileid="184" duration="780" />
   <frame tileid="185" duration="780" />
  </animation>
 </tile>
 <tile id="186">
  <animation>
   <frame tileid="186" duration="850" />
   <frame tileid="187" duration="850" />
  </animation>
 </tile>
 <tile id="191">
  <properties>
   <property name="collision" value="trigger" />
   <property name="ladder" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="192">
  <properties>
   <property name="collision" value="one_way" />
   <property name="ladder" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="193">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="194">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="195">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="196">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="197">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="198">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="205">
  <animation>
   <frame tileid="205" duration="600" />
   <frame tileid="206" duration="600" />
  </animation>
 </tile>
 <tile id="207">
  <animation>
   <frame tileid="207" duration="600" />
   <frame tileid="208" duration="600" />
  </animation>
 </tile>
 <tile id="209">
  <animation>
   <frame tileid="209" duration="600" />
   <frame tileid="210" duration="600" />
  </animation>
 </tile>
 <tile id="211">
  <animation>
   <frame tileid="211" duration="600" />
   <frame tileid="212" duration="600" />
  </animation>
 </tile>
 <tile id="213">
  <animation>
   <frame tileid="213" duration="600" />
   <frame tileid="214" duration="600" />
  </animation>
 </tile>
 <tile id="215">
  <animation>
   <frame tileid="215" duration="600" />
   <frame tileid="216" duration="600" />
  </animation>
 </tile>
 <wangsets>
  <wangset name="Ground" type="mixed" tile="-1">
   <wangcolor name="Ground" color="#52ab4a" tile="-1" probability="1" />
   <wangtile tileid="1" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="2" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="3" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="4" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="5" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="6" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="7" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="8" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="9" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="10" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="11" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="12" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="13" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="14" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="15" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="16" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="17" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="18" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="19" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="20" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="21" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="22" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="23" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="24" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="25" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="26" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="27" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="28" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="29" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="30" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="31" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="32" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="33" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="34" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="35" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="36" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="37" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="38" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="39" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="40" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="41" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="42" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="43" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="44" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="45" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="49" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="50" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="51" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="52" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="53" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="54" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="55" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="56" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="57" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="58" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="59" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="60" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="61" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="62" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="63" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="64" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="65" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="66" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="67" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="68" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="69" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="70" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="71" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="72" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="73" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="74" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="75" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="76" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="77" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="78" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="79" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="80" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="81" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="82" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="83" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="84" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="85" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="86" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="87" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="88" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="89" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="90" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="91" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="92" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="93" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="94" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="97" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="98" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="99" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="100" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="101" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="102" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="103" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="104" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="105" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="106" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="107" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="108" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="109" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="110" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="111" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="112" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="113" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="114" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="115" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="116" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="117" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="118" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="119" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="120" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="121" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="122" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="123" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="124" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="125" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="126" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="127" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="128" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="129" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="130" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="131" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="132" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="133" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="134" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="135" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="136" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="137" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="138" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="139" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="140" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="141" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="142" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
 </wangsets>
</tileset>