Heavy rain and snowmelt swelled the river, which inundated the town in March.
4,000 residents sheltered in schools.
The Old Mill Bridge was destroyed.
The town is to get a concrete wall and will restore marshland upstream.
