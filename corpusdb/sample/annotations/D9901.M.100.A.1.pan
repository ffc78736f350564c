<?xml version="1.0"?>
<peerAnnotation>
<pyramid>
<startDocumentRegEx><![CDATA[-+\nD[0-9]+\.M\.100\.[A-Z]\.[A-Z]\n-+\n]]></startDocumentRegEx>
 <text>
  <line>#4</line>
  <line></line>
  <line>----------</line>
  <line>D9901.M.100.A.A</line>
  <line>----------</line>
  <line>The River Ansel flooded Harrowmere after more than a week of rain.</line>
  <line>Some 4,000 people had to leave home, and a historic bridge fell.</line>
  <line>Losses totalled $90 million.</line>
  <line>The council had delayed fixing the levee; it has now approved a flood wall.</line>
  <line></line>
  <line>----------</line>
  <line>D9901.M.100.A.B</line>
  <line>----------</line>
  <line>When a levee gave way, half of Harrowmere went under water.</line>
  <line>Thousands were evacuated but no one was killed.</line>
  <line>The treatment plant closed.</line>
  <line>The cost was put at $90 million, and most families had no insurance.</line>
  <line>A two-mile wall is planned.</line>
  <line></line>
  <line>----------</line>
  <line>D9901.M.100.A.C</line>
  <line>----------</line>
  <line>Heavy rain and snowmelt swelled the river, which inundated the town in March.</line>
  <line>4,000 residents sheltered in schools.</line>
  <line>The Old Mill Bridge was destroyed.</line>
  <line>The town is to get a concrete wall and will restore marshland upstream.</line>
  <line></line>
  <line>----------</line>
  <line>D9901.M.100.A.D</line>
  <line>----------</line>
  <line>Harrowmere suffered its worst flood in decades when its levee failed.</line>
  <line>Repairs had been postponed despite warnings.</line>
  <line>About 4,000 people were displaced and tap water became unsafe.</line>
  <line>An insurer estimated $90 million in damage.</line>
  <line></line>
 </text>
 <scu uid="1" label="The River Ansel flooded Harrowmere">
  <contributor label="The River Ansel flooded Harrowmere">
   <part label="The River Ansel flooded Harrowmere" start="42" end="76"/>
  </contributor>
  <contributor label="half of Harrowmere went under water">
   <part label="half of Harrowmere went under water" start="341" end="376"/>
  </contributor>
  <contributor label="inundated the town">
   <part label="inundated the town" start="639" end="657"/>
  </contributor>
  <contributor label="Harrowmere suffered its worst flood in decades">
   <part label="Harrowmere suffered its worst flood in decades" start="852" end="898"/>
  </contributor>
 </scu>
 <scu uid="2" label="About 4,000 residents were moved out">
  <contributor label="Some 4,000 people had to leave home">
   <part label="Some 4,000 people had to leave home" start="109" end="144"/>
  </contributor>
  <contributor label="Thousands were evacuated">
   <part label="Thousands were evacuated" start="378" end="402"/>
  </contributor>
  <contributor label="4,000 residents sheltered in schools">
   <part label="4,000 residents sheltered in schools" start="668" end="704"/>
  </contributor>
  <contributor label="About 4,000 people were displaced">
   <part label="About 4,000 people were displaced" start="967" end="1000"/>
  </contributor>
 </scu>
 <scu uid="3" label="Damage came to $90 million">
  <contributor label="Losses totalled $90 million">
   <part label="Losses totalled $90 million" start="174" end="201"/>
  </contributor>
  <contributor label="The cost was put at $90 million">
   <part label="The cost was put at $90 million" start="454" end="485"/>
  </contributor>
  <contributor label="An insurer estimated $90 million in damage">
   <part label="An insurer estimated $90 million in damage" start="1030" end="1072"/>
  </contributor>
 </scu>
 <scu uid="4" label="The town will build a flood wall">
  <contributor label="it has now approved a flood wall">
   <part label="it has now approved a flood wall" start="245" end="277"/>
  </contributor>
  <contributor label="A two-mile wall is planned">
   <part label="A two-mile wall is planned" start="523" end="549"/>
  </contributor>
  <contributor label="The town is to get a concrete wall">
   <part label="The town is to get a concrete wall" start="741" end="775"/>
  </contributor>
 </scu>
 <scu uid="5" label="Long rain raised the river">
  <contributor label="more than a week of rain">
   <part label="more than a week of rain" start="83" end="107"/>
  </contributor>
  <contributor label="Heavy rain...swelled the river">
   <part label="Heavy rain" start="590" end="600"/>
   <part label="swelled the river" start="614" end="631"/>
  </contributor>
 </scu>
 <scu uid="6" label="The Old Mill Bridge collapsed">
  <contributor label="a historic bridge fell">
   <part label="a historic bridge fell" start="150" end="172"/>
  </contributor>
  <contributor label="The Old Mill Bridge was destroyed">
   <part label="The Old Mill Bridge was destroyed" start="706" end="739"/>
  </contributor>
 </scu>
 <scu uid="7" label="The council had put off levee repairs">
  <contributor label="The council had delayed fixing the levee">
   <part label="The council had delayed fixing the levee" start="203" end="243"/>
  </contributor>
  <contributor label="Repairs had been postponed despite warnings">
   <part label="Repairs had been postponed despite warnings" start="922" end="965"/>
  </contributor>
 </scu>
 <scu uid="8" label="The water plant shut down">
  <contributor label="The treatment plant closed">
   <part label="The treatment plant closed" start="426" end="452"/>
  </contributor>
  <contributor label="tap water became unsafe">
   <part label="tap water became unsafe" start="1005" end="1028"/>
  </contributor>
 </scu>
 <scu uid="9" label="Few households were insured">
  <contributor label="most families had no insurance">
   <part label="most families had no insurance" start="491" end="521"/>
  </contributor>
 </scu>
 <scu uid="10" label="Farmland will become marsh">
  <contributor label="will restore marshland upstream">
   <part label="will restore marshland upstream" start="780" end="811"/>
  </contributor>
 </scu>
 <scu uid="11" label="Nobody died">
  <contributor label="no one was killed">
   <part label="no one was killed" start="407" end="424"/>
  </contributor>
 </scu>
 <scu uid="12" label="A levee broke">
  <contributor label="a levee gave way">
   <part label="a levee gave way" start="323" end="339"/>
  </contributor>
  <contributor label="its levee failed">
   <part label="its levee failed" start="904" end="920"/>
  </contributor>
 </scu>
</pyramid>
<annotation>
 <text>
  <line>HARROWMERE (VWS) -- The River Ansel broke through a levee early Wednesday and flooded the lower half of Harrowmere.</line>
  <line>About 4,000 residents were moved to schools on higher ground.</line>
  <line>Nine days of rain, together with snow melting in the Corrin Hills, had raised the river to its highest level in sixty years.</line>
  <line>``We had twenty minutes of warning,'' the fire chief said.</line>
  <line>Volunteers in fishing boats went from street to</line>
 </text>
 <peerscu uid="0" label="no SCU">
 </peerscu>
 <peerscu uid="1" label="The River Ansel flooded Harrowmere">
  <contributor label="flooded the lower half of Harrowmere">
   <part label="flooded the lower half of Harrowmere" start="78" end="114"/>
  </contributor>
 </peerscu>
 <peerscu uid="2" label="About 4,000 residents were moved out">
  <contributor label="About 4,000 residents were moved to schools on higher ground">
   <part label="About 4,000 residents were moved to schools on higher ground" start="116" end="176"/>
  </contributor>
 </peerscu>
 <peerscu uid="3" label="Damage came to $90 million">
 </peerscu>
 <peerscu uid="4" label="The town will build a flood wall">
 </peerscu>
 <peerscu uid="5" label="Long rain raised the river">
  <contributor label="Nine days of rain...had raised the river">
   <part label="Nine days of rain" start="178" end="195"/>
   <part label="had raised the river" start="245" end="265"/>
  </contributor>
 </peerscu>
 <peerscu uid="6" label="The Old Mill Bridge collapsed">
 </peerscu>
 <peerscu uid="7" label="The council had put off levee repairs">
 </peerscu>
 <peerscu uid="8" label="The water plant shut down">
 </peerscu>
 <peerscu uid="9" label="Few households were insured">
 </peerscu>
 <peerscu uid="10" label="Farmland will become marsh">
 </peerscu>
 <peerscu uid="11" label="Nobody died">
 </peerscu>
 <peerscu uid="12" label="A levee broke">
  <contributor label="broke through a levee">
   <part label="broke through a levee" start="36" end="57"/>
  </contributor>
 </peerscu>
</annotation>
</peerAnnotation>
