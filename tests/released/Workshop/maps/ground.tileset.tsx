<tileset>
 <image source="tiles.png"/>
 <tile id="0"><properties><property name="IsSolid" value="True"/></properties></tile>
</tileset>
