<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="garden" tilewidth="16" tileheight="16" tilecount="64" columns="8">
 <image source="garden.png" width="128" height="128"/>
 <tile id="0">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="surface" value="solid"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="surface" value="one-way"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="surface" value="one-way"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="surface" value="one-way"/>
  </properties>
 </tile>
</tileset>
