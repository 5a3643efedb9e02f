"""The compiled five-in-a-row core: the search and the learned evaluation behind `master`."""
