"""The pretrained models, which are extras: finding, downloading and running them."""
