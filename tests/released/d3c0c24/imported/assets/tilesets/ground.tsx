<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="16" tileheight="16" margin="0" spacing="0" tilecount="4" columns="4">
 <image source="ground.png" width="64" height="16"/>
 <tile id="0"><properties><property name="surface" value="solid"/></properties></tile>
</tileset>
