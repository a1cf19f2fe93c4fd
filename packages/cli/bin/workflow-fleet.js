#!/usr/bin/env node
require('../bundle/fleet.cjs');
