<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrains" tilewidth="4" tileheight="4" tilecount="896" columns="32">
 <image source="white.png" width="128" height="112"/>
 <tile id="15"><properties><property name="collision" type="bool" value="true"/></properties></tile>
 <wangsets>
  <wangset name="land" type="corner" tile="-1">
   <wangcolor name="grass" color="#00ff00" tile="-1" probability="1"/>
   <wangcolor name="water" color="#00ff00" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="4" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="5" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="6" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="7" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="8" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="9" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="10" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="11" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="12" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="13" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="14" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="15" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
  <wangset name="ways" type="edge" tile="-1">
   <wangcolor name="road" color="#00ff00" tile="-1" probability="1"/>
   <wangtile tileid="17" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="18" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="19" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="20" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="21" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="22" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="23" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="24" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="25" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="26" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="27" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="28" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="29" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="30" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="31" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
  <wangset name="blob" type="mixed" tile="-1">
   <wangcolor name="wall" color="#00ff00" tile="-1" probability="1"/>
   <wangtile tileid="257" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="260" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="261" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="263" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="272" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="273" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="276" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="284" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="287" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="320" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="321" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="324" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="336" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="368" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="380" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="449" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="455" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="497" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="511" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
