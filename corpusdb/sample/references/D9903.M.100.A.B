The marsh crane was almost extinct because its fens became farmland.
Puppet-reared birds were returned to the wild, where they have begun to breed.
Farmers get money for winter flooding.
Birdwatchers boost the local economy.
