import React, { useState } from "react";

export function TaskTimer({ task }: { task: string }) {
  const [running, setRunning] = useState(false);

  return (
    <section>
      <h3>{task}</h3>
      <button type="button" onClick={() => setRunning(!running)}>
        {running ? "Pause" : "Start"}
      </button>
    </section>
  );
}
