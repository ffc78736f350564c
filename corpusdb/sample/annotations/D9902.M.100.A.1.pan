<?xml version="1.0"?>
<peerAnnotation>
<pyramid>
<startDocumentRegEx><![CDATA[-+\nD[0-9]+\.M\.100\.[A-Z]\.[A-Z]\n-+\n]]></startDocumentRegEx>
 <text>
  <line>#4</line>
  <line></line>
  <line>----------</line>
  <line>D9902.M.100.A.A</line>
  <line>----------</line>
  <line>Ferry workers in Skerry Sound struck in August against cuts to night crews, calling them a fire risk.</line>
  <line>Island shops ran out of staples and tourists stayed away.</line>
  <line>The walkout lasted 19 days.</line>
  <line>Eight sailors will now work nights.</line>
  <line></line>
  <line>----------</line>
  <line>D9902.M.100.A.B</line>
  <line>----------</line>
  <line>The loss-making operator wanted six sailors on night shifts instead of nine, so its crews walked out.</line>
  <line>Food grew scarce on the islands.</line>
  <line>A former judge mediated and service resumed after nearly three weeks, with higher fares to come.</line>
  <line></line>
  <line>----------</line>
  <line>D9902.M.100.A.C</line>
  <line>----------</line>
  <line>A strike halted the six ferries.</line>
  <line>Sailors said a smaller crew could not evacuate a burning ship.</line>
  <line>Hotels lost most of their August trade, and helicopters carried the sick.</line>
  <line>Crews voted to return after 19 days for a night crew of eight.</line>
  <line></line>
  <line>----------</line>
  <line>D9902.M.100.A.D</line>
  <line>----------</line>
  <line>Planned staffing cuts led to a ferry strike over safety.</line>
  <line>Islanders went without milk and bread.</line>
  <line>After the ministry brought in a mediator, the sides settled on eight sailors a night and a 5 percent fare increase.</line>
  <line></line>
 </text>
 <scu uid="1" label="Skerry Sound ferry crews went on strike">
  <contributor label="Ferry workers in Skerry Sound struck">
   <part label="Ferry workers in Skerry Sound struck" start="42" end="78"/>
  </contributor>
  <contributor label="its crews walked out">
   <part label="its crews walked out" start="385" end="405"/>
  </contributor>
  <contributor label="A strike halted the six ferries">
   <part label="A strike halted the six ferries" start="576" end="607"/>
  </contributor>
  <contributor label="a ferry strike">
   <part label="a ferry strike" start="877" end="891"/>
  </contributor>
 </scu>
 <scu uid="2" label="The operator planned smaller night crews">
  <contributor label="cuts to night crews">
   <part label="cuts to night crews" start="97" end="116"/>
  </contributor>
  <contributor label="wanted six sailors on night shifts instead of nine">
   <part label="wanted six sailors on night shifts instead of nine" start="330" end="380"/>
  </contributor>
  <contributor label="Planned staffing cuts">
   <part label="Planned staffing cuts" start="848" end="869"/>
  </contributor>
 </scu>
 <scu uid="3" label="The strike ended after 19 days">
  <contributor label="The walkout lasted 19 days">
   <part label="The walkout lasted 19 days" start="202" end="228"/>
  </contributor>
  <contributor label="service resumed after nearly three weeks">
   <part label="service resumed after nearly three weeks" start="468" end="508"/>
  </contributor>
  <contributor label="Crews voted to return after 19 days">
   <part label="Crews voted to return after 19 days" start="746" end="781"/>
  </contributor>
 </scu>
 <scu uid="4" label="The union feared for fire safety">
  <contributor label="calling them a fire risk">
   <part label="calling them a fire risk" start="118" end="142"/>
  </contributor>
  <contributor label="Sailors said a smaller crew could not evacuate a burning ship">
   <part label="Sailors said a smaller crew could not evacuate a burning ship" start="609" end="670"/>
  </contributor>
  <contributor label="over safety">
   <part label="over safety" start="892" end="903"/>
  </contributor>
 </scu>
 <scu uid="5" label="The islands ran short of food">
  <contributor label="Island shops ran out of staples">
   <part label="Island shops ran out of staples" start="144" end="175"/>
  </contributor>
  <contributor label="Food grew scarce on the islands">
   <part label="Food grew scarce on the islands" start="407" end="438"/>
  </contributor>
  <contributor label="Islanders went without milk and bread">
   <part label="Islanders went without milk and bread" start="905" end="942"/>
  </contributor>
 </scu>
 <scu uid="6" label="Hotels lost bookings">
  <contributor label="tourists stayed away">
   <part label="tourists stayed away" start="180" end="200"/>
  </contributor>
  <contributor label="Hotels lost most of their August trade">
   <part label="Hotels lost most of their August trade" start="672" end="710"/>
  </contributor>
 </scu>
 <scu uid="7" label="Night shifts will keep eight sailors">
  <contributor label="Eight sailors will now work nights">
   <part label="Eight sailors will now work nights" start="230" end="264"/>
  </contributor>
  <contributor label="a night crew of eight">
   <part label="a night crew of eight" start="786" end="807"/>
  </contributor>
  <contributor label="the sides settled on eight sailors a night">
   <part label="the sides settled on eight sailors a night" start="986" end="1028"/>
  </contributor>
 </scu>
 <scu uid="8" label="A mediator was appointed">
  <contributor label="A former judge mediated">
   <part label="A former judge mediated" start="440" end="463"/>
  </contributor>
  <contributor label="the ministry brought in a mediator">
   <part label="the ministry brought in a mediator" start="950" end="984"/>
  </contributor>
 </scu>
 <scu uid="9" label="Fares will rise">
  <contributor label="higher fares to come">
   <part label="higher fares to come" start="515" end="535"/>
  </contributor>
  <contributor label="a 5 percent fare increase">
   <part label="a 5 percent fare increase" start="1033" end="1058"/>
  </contributor>
 </scu>
 <scu uid="10" label="Patients were flown to the mainland">
  <contributor label="helicopters carried the sick">
   <part label="helicopters carried the sick" start="716" end="744"/>
  </contributor>
 </scu>
 <scu uid="11" label="The operator was losing money">
  <contributor label="The loss-making operator">
   <part label="The loss-making operator" start="305" end="329"/>
  </contributor>
 </scu>
</pyramid>
<annotation>
 <text>
  <line>PORT ELLERY, August 4 (VWS) -- Crews on all six Skerry Sound ferries went on strike Monday over a plan to cut each night shift from nine sailors to six.</line>
  <line>The union says that six sailors could not empty a ferry in time if it caught fire.</line>
  <line>The operator replied that new alarms make the extra hands unnecessary.</line>
  <line>Cars stood in line at the terminal for most of the morning.</line>
 </text>
 <peerscu uid="0" label="no SCU">
 </peerscu>
 <peerscu uid="1" label="Skerry Sound ferry crews went on strike">
  <contributor label="Crews on all six Skerry Sound ferries went on strike">
   <part label="Crews on all six Skerry Sound ferries went on strike" start="31" end="83"/>
  </contributor>
 </peerscu>
 <peerscu uid="2" label="The operator planned smaller night crews">
  <contributor label="a plan to cut each night shift from nine sailors to six">
   <part label="a plan to cut each night shift from nine sailors to six" start="96" end="151"/>
  </contributor>
 </peerscu>
 <peerscu uid="3" label="The strike ended after 19 days">
 </peerscu>
 <peerscu uid="4" label="The union feared for fire safety">
  <contributor label="six sailors could not empty a ferry in time if it caught fire">
   <part label="six sailors could not empty a ferry in time if it caught fire" start="173" end="234"/>
  </contributor>
 </peerscu>
 <peerscu uid="5" label="The islands ran short of food">
 </peerscu>
 <peerscu uid="6" label="Hotels lost bookings">
 </peerscu>
 <peerscu uid="7" label="Night shifts will keep eight sailors">
 </peerscu>
 <peerscu uid="8" label="A mediator was appointed">
 </peerscu>
 <peerscu uid="9" label="Fares will rise">
 </peerscu>
 <peerscu uid="10" label="Patients were flown to the mainland">
 </peerscu>
 <peerscu uid="11" label="The operator was losing money">
 </peerscu>
</annotation>
</peerAnnotation>
