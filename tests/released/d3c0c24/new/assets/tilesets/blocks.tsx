<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="blocks" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="blocks.png" width="64" height="16"/>
 <tile id="0" type="coin">
  <animation>
   <frame tileid="0" duration="133"/>
   <frame tileid="1" duration="133"/>
   <frame tileid="2" duration="133"/>
   <frame tileid="3" duration="133"/>
  </animation>
 </tile>
</tileset>
