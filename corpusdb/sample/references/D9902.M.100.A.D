Planned staffing cuts led to a ferry strike over safety.
Islanders went without milk and bread.
After the ministry brought in a mediator, the sides settled on eight sailors a night and a 5 percent fare increase.
