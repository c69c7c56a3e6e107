let compiled: WebAssembly.Module | undefined;

/** Workers get the page's own wasm module, so they neither fetch nor compile one, and are always of its release. */
export function shareWithWorkers(module: WebAssembly.Module): void {
  compiled = module;
}

/**
 * Runs `spawn`, and returns the worker that it makes.
 *
 * gloo keeps its worker private, but the page has to stop one that is stuck and hear when one dies. So the
 * constructor is watched for the length of this call.
 */
export function superviseWorker(spawn: () => void, onDeath: (reason: string) => void): Worker {
  const NativeWorker = Worker;
  const made: Worker[] = [];
  globalThis.Worker = new Proxy(NativeWorker, {
    construct(_, [script, options]: ConstructorParameters<typeof Worker>) {
      const worker = new NativeWorker(new URL(script, import.meta.url), options);
      made.push(worker);
      return worker;
    },
  });
  try {
    spawn();
  } finally {
    globalThis.Worker = NativeWorker;
  }

  const [worker] = made;
  if (!worker) throw new Error("no worker was spawned");
  worker.onerror = (event) => {
    event.preventDefault();
    onDeath(event instanceof ErrorEvent ? event.message.replace(/^Uncaught /, "") : "its script did not load");
  };
  worker.postMessage(compiled);
  return worker;
}
