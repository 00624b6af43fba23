// What the server is compared with: a plain relay that forwards each move, as JSON, to everyone
// else. It prints its address.

import { WebSocket, WebSocketServer } from "ws";

const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
server.on("listening", () => console.log(`ws://127.0.0.1:${server.address().port}`));

let nextId = 0;
server.on("connection", (socket) => {
    const id = nextId++;
    socket.on("message", (data) => {
        const move = JSON.stringify({ id, ...JSON.parse(data) });
        for (const other of server.clients) {
            if (other !== socket && other.readyState === WebSocket.OPEN) other.send(move);
        }
    });
});
