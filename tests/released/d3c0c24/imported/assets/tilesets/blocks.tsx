<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="blocks" tilewidth="16" tileheight="16" tilecount="16" columns="16">
 <image source="blocks.png" width="256" height="16"/>
 <tile id="0" type="coin"><properties><property name="surface" value="open"/></properties></tile>
 <tile id="1" type="crate"><properties><property name="surface" value="solid"/></properties></tile>
 <tile id="2" type="dark"><properties><property name="surface" value="open"/></properties></tile>
 <tile id="3" type="lamp"><properties><property name="surface" value="open"/></properties></tile>
</tileset>
