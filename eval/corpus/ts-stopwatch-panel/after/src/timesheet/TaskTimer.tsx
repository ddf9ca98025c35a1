import React, { useEffect, useState } from "react";

export function TaskTimer({ task }: { task: string }) {
  const [running, setRunning] = useState(false);
  // A rough count for display. Billed time comes from the server's timestamps.
  const [seconds, setSeconds] = useState(0);

  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => setSeconds(seconds + 1), 1000);
    return () => clearInterval(timer);
  }, [running]);

  return (
    <section>
      <h3>{task}</h3>
      <span role="timer">{`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`}</span>
      <button type="button" onClick={() => setRunning(!running)}>
        {running ? "Pause" : "Start"}
      </button>
    </section>
  );
}
