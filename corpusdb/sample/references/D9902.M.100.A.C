A strike halted the six ferries.
Sailors said a smaller crew could not evacuate a burning ship.
Hotels lost most of their August trade, and helicopters carried the sick.
Crews voted to return after 19 days for a night crew of eight.
