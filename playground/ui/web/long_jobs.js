// Asks the server for one slice of a long job after another. A closed or hidden tab stops asking.

/** @type {Component<unknown>} */
let job = null;
let isAsking = false;

async function work() {
  if (isAsking) return;
  isAsking = true;
  while (job?.parentElement.isConnected && !document.hidden) {
    const asked = job;
    const hasMore = await job.ask({});
    if (!hasMore && job === asked) job = null;
  }
  isAsking = false;
}

document.addEventListener("visibilitychange", work);

/** @param {Component<unknown>} component */
export function mount(component) {
  job = component;
  work();
}
