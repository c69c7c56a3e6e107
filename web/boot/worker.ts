import init, { start_worker } from "wavepass-engine";

// The page hears of a worker's errors, but not of its rejected promises.
init().then(start_worker).catch(reportError);
