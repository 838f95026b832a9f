require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => console.log(answer(line)));
