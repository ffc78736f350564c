<?xml version="1.0"?>
<peerAnnotation>
<pyramid>
 <text>
  <line>#4</line>
  <line></line>
  <line>----------</line>
  <line>D9903.M.100.A.A</line>
  <line>----------</line>
  <line>Drainage and plume hunting left only 14 silver marsh cranes.</line>
  <line>A breeding center has set 120 free, and wild chicks have hatched.</line>
  <line>Many die on power lines.</line>
  <line>There are 96 in the wild.</line>
  <line></line>
  <line>----------</line>
  <line>D9903.M.100.A.B</line>
  <line>----------</line>
  <line>The marsh crane was almost extinct because its fens became farmland.</line>
  <line>Puppet-reared birds were returned to the wild, where they have begun to breed.</line>
  <line>Farmers get money for winter flooding.</line>
  <line>Birdwatchers boost the local economy.</line>
  <line></line>
  <line>----------</line>
  <line>D9903.M.100.A.C</line>
  <line>----------</line>
  <line>After falling to a handful of birds, the crane is recovering through captive breeding and payments to farmers.</line>
  <line>Cables remain a danger.</line>
  <line>The flock has reached 96, well short of a secure size.</line>
  <line></line>
  <line>----------</line>
  <line>D9903.M.100.A.D</line>
  <line>----------</line>
  <line>Loss of marshland brought the species close to extinction.</line>
  <line>Keepers use puppets to feed chicks and have released more than a hundred.</line>
  <line>A quarter hit power lines, but one pair has nested successfully.</line>
  <line></line>
 </text>
 <scu uid="1" label="The crane nearly died out">
  <contributor label="left only 14 silver marsh cranes">
   <part label="left only 14 silver marsh cranes" start="69" end="101"/>
  </contributor>
  <contributor label="The marsh crane was almost extinct">
   <part label="The marsh crane was almost extinct" start="259" end="293"/>
  </contributor>
  <contributor label="falling to a handful of birds">
   <part label="falling to a handful of birds" start="529" end="558"/>
  </contributor>
  <contributor label="brought the species close to extinction">
   <part label="brought the species close to extinction" start="770" end="809"/>
  </contributor>
 </scu>
 <scu uid="2" label="Its wetlands were drained">
  <contributor label="Drainage">
   <part label="Drainage" start="42" end="50"/>
  </contributor>
  <contributor label="its fens became farmland">
   <part label="its fens became farmland" start="302" end="326"/>
  </contributor>
  <contributor label="Loss of marshland">
   <part label="Loss of marshland" start="752" end="769"/>
  </contributor>
 </scu>
 <scu uid="3" label="Captive-bred cranes were released">
  <contributor label="A breeding center has set 120 free">
   <part label="A breeding center has set 120 free" start="103" end="137"/>
  </contributor>
  <contributor label="birds were returned to the wild">
   <part label="birds were returned to the wild" start="342" end="373"/>
  </contributor>
  <contributor label="captive breeding">
   <part label="captive breeding" start="592" end="608"/>
  </contributor>
  <contributor label="have released more than a hundred">
   <part label="have released more than a hundred" start="850" end="883"/>
  </contributor>
 </scu>
 <scu uid="4" label="Chicks have hatched in the wild">
  <contributor label="wild chicks have hatched">
   <part label="wild chicks have hatched" start="143" end="167"/>
  </contributor>
  <contributor label="they have begun to breed">
   <part label="they have begun to breed" start="381" end="405"/>
  </contributor>
  <contributor label="one pair has nested successfully">
   <part label="one pair has nested successfully" start="916" end="948"/>
  </contributor>
 </scu>
 <scu uid="5" label="Power lines kill many cranes">
  <contributor label="Many die on power lines">
   <part label="Many die on power lines" start="169" end="192"/>
  </contributor>
  <contributor label="Cables remain a danger">
   <part label="Cables remain a danger" start="634" end="656"/>
  </contributor>
  <contributor label="A quarter hit power lines">
   <part label="A quarter hit power lines" start="885" end="910"/>
  </contributor>
 </scu>
 <scu uid="6" label="The wild flock numbers 96">
  <contributor label="There are 96 in the wild">
   <part label="There are 96 in the wild" start="194" end="218"/>
  </contributor>
  <contributor label="The flock has reached 96">
   <part label="The flock has reached 96" start="658" end="682"/>
  </contributor>
 </scu>
 <scu uid="7" label="Farmers are paid to flood fields">
  <contributor label="Farmers get money for winter flooding">
   <part label="Farmers get money for winter flooding" start="407" end="444"/>
  </contributor>
  <contributor label="payments to farmers">
   <part label="payments to farmers" start="613" end="632"/>
  </contributor>
 </scu>
 <scu uid="8" label="Chicks are fed with puppets">
  <contributor label="Puppet-reared">
   <part label="Puppet-reared" start="328" end="341"/>
  </contributor>
  <contributor label="Keepers use puppets to feed chicks">
   <part label="Keepers use puppets to feed chicks" start="811" end="845"/>
  </contributor>
 </scu>
 <scu uid="9" label="The crane was hunted for plumes">
  <contributor label="plume hunting">
   <part label="plume hunting" start="55" end="68"/>
  </contributor>
 </scu>
 <scu uid="10" label="The cranes attract tourists">
  <contributor label="Birdwatchers boost the local economy">
   <part label="Birdwatchers boost the local economy" start="446" end="482"/>
  </contributor>
 </scu>
 <scu uid="11" label="The flock is not yet safe">
  <contributor label="well short of a secure size">
   <part label="well short of a secure size" start="684" end="711"/>
  </contributor>
 </scu>
</pyramid>
<annotation>
 <text>
  <line>LOWER VESSEY _ A pair of silver marsh cranes has hatched two chicks in the Vessey Fens, the first born in the wild in forty years.</line>
  <line>The species fell to just 14 birds after its wetlands were drained for sugar beet.</line>
  <line>Hunting for its tail plumes had already thinned the flocks a century earlier.</line>
  <line>The nest is watched day and night from a hut on stilts.</line>
 </text>
 <peerscu uid="0" label="no SCU">
 </peerscu>
 <peerscu uid="1" label="The crane nearly died out">
  <contributor label="The species fell to just 14 birds">
   <part label="The species fell to just 14 birds" start="131" end="164"/>
  </contributor>
 </peerscu>
 <peerscu uid="2" label="Its wetlands were drained">
  <contributor label="its wetlands were drained">
   <part label="its wetlands were drained" start="171" end="196"/>
  </contributor>
 </peerscu>
 <peerscu uid="3" label="Captive-bred cranes were released">
 </peerscu>
 <peerscu uid="4" label="Chicks have hatched in the wild">
  <contributor label="A pair of silver marsh cranes has hatched two chicks">
   <part label="A pair of silver marsh cranes has hatched two chicks" start="15" end="67"/>
  </contributor>
 </peerscu>
 <peerscu uid="5" label="Power lines kill many cranes">
 </peerscu>
 <peerscu uid="6" label="The wild flock numbers 96">
 </peerscu>
 <peerscu uid="7" label="Farmers are paid to flood fields">
 </peerscu>
 <peerscu uid="8" label="Chicks are fed with puppets">
 </peerscu>
 <peerscu uid="9" label="The crane was hunted for plumes">
  <contributor label="Hunting for its tail plumes">
   <part label="Hunting for its tail plumes" start="213" end="240"/>
  </contributor>
 </peerscu>
 <peerscu uid="10" label="The cranes attract tourists">
 </peerscu>
 <peerscu uid="11" label="The flock is not yet safe">
 </peerscu>
</annotation>
</peerAnnotation>
