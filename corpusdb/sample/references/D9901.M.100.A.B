When a levee gave way, half of Harrowmere went under water.
Thousands were evacuated but no one was killed.
The treatment plant closed.
The cost was put at $90 million, and most families had no insurance.
A two-mile wall is planned.
