<tileset>
 <tile id="0"><properties><property name="Name" value="coin"/></properties></tile>
 <tile id="1"><properties><property name="Name" value="crate"/></properties></tile>
 <tile id="2"><properties><property name="Name" value="lamp"/></properties></tile>
 <tile id="3"><properties><property name="Name" value="dark"/></properties></tile>
</tileset>
