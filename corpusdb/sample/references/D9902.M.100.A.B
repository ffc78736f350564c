The loss-making operator wanted six sailors on night shifts instead of nine, so its crews walked out.
Food grew scarce on the islands.
A former judge mediated and service resumed after nearly three weeks, with higher fares to come.
