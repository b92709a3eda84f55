<tileset>
 <tile id="0"><properties><property name="Name" value="hero"/></properties></tile>
 <tile id="1"><properties><property name="Name" value="beetle"/></properties></tile>
 <tile id="2"><properties><property name="Name" value="turret"/></properties></tile>
 <tile id="3"><properties><property name="Name" value="moth"/></properties></tile>
 <tile id="4"><properties><property name="Name" value="wisp"/></properties></tile>
 <tile id="5"><properties><property name="Name" value="lift"/></properties></tile>
 <tile id="6"><properties><property name="Name" value="rover"/></properties></tile>
</tileset>
