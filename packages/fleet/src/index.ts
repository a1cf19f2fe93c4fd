export { runFleet, type FleetHost } from './run-fleet.js';
