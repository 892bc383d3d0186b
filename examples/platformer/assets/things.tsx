<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="80" tileheight="80" tilecount="10" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="Coin" x="0" y="0" width="12" height="12">
  <image source="images/coin.png" width="72" height="12"/>
 </tile>
 <tile id="1" type="Beetle" x="0" y="0" width="20" height="16">
  <image source="images/beetle.png" width="80" height="16"/>
 </tile>
 <tile id="2" type="Wasp" x="0" y="0" width="20" height="16">
  <image source="images/wasp.png" width="40" height="16"/>
 </tile>
 <tile id="3" type="Mushroom" x="0" y="0" width="24" height="24">
  <image source="images/mushroom.png" width="72" height="24"/>
 </tile>
 <tile id="4" type="Flag" x="0" y="0" width="32" height="32">
  <image source="images/flag.png" width="160" height="32"/>
 </tile>
 <tile id="5" type="Crate">
  <image source="images/crate.png" width="24" height="24"/>
 </tile>
 <tile id="6" type="Raft">
  <image source="images/raft.png" width="48" height="8"/>
 </tile>
 <tile id="7" type="Home">
  <image source="images/home.png" width="80" height="64"/>
 </tile>
 <tile id="8">
  <image source="images/tree.png" width="64" height="80"/>
 </tile>
 <tile id="9">
  <image source="images/bush.png" width="32" height="16"/>
 </tile>
</tileset>
