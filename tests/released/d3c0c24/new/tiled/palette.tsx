<?xml version="1.0" encoding="UTF-8"?>
<!-- Every build writes this file again. -->
<tileset version="1.8" name="palette" tilewidth="16" tileheight="16" tilecount="3" columns="0" objectalignment="bottom">
 <properties><property name="palette" type="bool" value="true"/></properties>
 <tile id="0" type="Hero">
  <properties><property name="lift" value="0"/></properties>
  <image width="14" height="23" source="actors/Hero.png"/>
 </tile>
 <tile id="1" type="Snail">
  <properties><property name="lift" value="0"/></properties>
  <image width="16" height="13" source="actors/Snail.png"/>
 </tile>
 <tile id="2" type="">
  <properties><property name="block" value="coin"/></properties>
  <image width="16" height="16" source="blocks/coin.png"/>
 </tile>
</tileset>
