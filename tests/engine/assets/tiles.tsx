<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="tiles.png" width="128" height="16"/>
 <tile id="1" type="Wall">
  <objectgroup>
   <object id="1" x="0.1" y="-0.2" width="15.8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="2" type="Step">
  <objectgroup>
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="3" type="Slope">
  <objectgroup>
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,0 16,-16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4" type="Ledge">
  <properties>
   <property name="collision_layer" value="ledges"/>
   <property name="one_way" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5" type="Water">
  <properties>
   <property name="cost" type="float" value="5"/>
   <property name="sensor" type="bool" value="true"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6" type="Lamp">
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="2" duration="200"/>
  </animation>
 </tile>
 <tile id="7" type="Coin">
  <properties>
   <property name="points" type="int" value="1"/>
  </properties>
 </tile>
</tileset>
