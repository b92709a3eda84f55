<?xml version="1.0" encoding="UTF-8"?>
<!-- Every build writes this file again. -->
<tileset version="1.8" name="palette" tilewidth="16" tileheight="16" tilecount="19" columns="0" objectalignment="bottom">
 <properties><property name="palette" type="bool" value="true"/></properties>
 <tile id="0" type="Beetle">
  <properties><property name="lift" value="0"/></properties>
  <image width="16" height="16" source="actors/Beetle.png"/>
 </tile>
 <tile id="1" type="Bolt">
  <properties><property name="lift" value="0"/></properties>
  <image width="8" height="8" source="actors/Bolt.png"/>
 </tile>
 <tile id="2" type="Drop">
  <properties><property name="lift" value="0"/></properties>
  <image width="8" height="8" source="actors/Drop.png"/>
 </tile>
 <tile id="3" type="Dummy">
  <properties><property name="lift" value="0"/></properties>
  <image width="16" height="16" source="actors/Dummy.png"/>
 </tile>
 <tile id="4" type="Halo">
  <properties><property name="lift" value="0"/></properties>
  <image width="8" height="8" source="actors/Halo.png"/>
 </tile>
 <tile id="5" type="Hero">
  <properties><property name="lift" value="0"/></properties>
  <image width="16" height="16" source="actors/Hero.png"/>
 </tile>
 <tile id="6" type="Lift">
  <properties><property name="lift" value="0"/></properties>
  <image width="16" height="16" source="actors/Lift.png"/>
 </tile>
 <tile id="7" type="Moth">
  <properties><property name="lift" value="0"/></properties>
  <image width="8" height="8" source="actors/Moth.png"/>
 </tile>
 <tile id="8" type="Rover">
  <properties><property name="lift" value="0"/></properties>
  <image width="16" height="16" source="actors/Rover.png"/>
 </tile>
 <tile id="9" type="Shell">
  <properties><property name="lift" value="0"/></properties>
  <image width="16" height="16" source="actors/Shell.png"/>
 </tile>
 <tile id="10" type="Spark">
  <properties><property name="lift" value="0"/></properties>
  <image width="8" height="8" source="actors/Spark.png"/>
 </tile>
 <tile id="11" type="Turret">
  <properties><property name="lift" value="0"/></properties>
  <image width="16" height="16" source="actors/Turret.png"/>
 </tile>
 <tile id="12" type="Wisp">
  <properties><property name="lift" value="0"/></properties>
  <image width="8" height="8" source="actors/Wisp.png"/>
 </tile>
 <tile id="13" type="HudPicture">
  <properties><property name="lift" value="0"/></properties>
  <image width="16" height="16" source="actors/HudPicture.png"/>
 </tile>
 <tile id="14" type="HudDigit">
  <properties><property name="lift" value="1"/></properties>
  <image width="2" height="1" source="actors/HudDigit.png"/>
 </tile>
 <tile id="15" type="">
  <properties><property name="block" value="coin"/></properties>
  <image width="16" height="16" source="blocks/coin.png"/>
 </tile>
 <tile id="16" type="">
  <properties><property name="block" value="crate"/></properties>
  <image width="16" height="16" source="blocks/crate.png"/>
 </tile>
 <tile id="17" type="">
  <properties><property name="block" value="dark"/></properties>
  <image width="16" height="16" source="blocks/dark.png"/>
 </tile>
 <tile id="18" type="">
  <properties><property name="block" value="lamp"/></properties>
  <image width="16" height="16" source="blocks/lamp.png"/>
 </tile>
</tileset>
