// Raw text in; EDUs and the tree out. It needs nothing but trees to learn from, in any language.
local setups = import 'lib/setups.libsonnet';
local trees = import 'lib/trees.libsonnet';

trees(setups.sample)
