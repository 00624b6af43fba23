#pragma once

#include "server/Server.h"

#include <QTcpServer>

namespace sf {

/// Answers GET /metrics in Prometheus's text format, and GET /health. It runs on the tick's thread,
/// so a server that hangs does not answer.
class Monitor : public QTcpServer {
public:
    /// `server` must outlive it.
    explicit Monitor(const Server& server);

private:
    void watch(QTcpSocket* socket);
    std::string responseTo(const QByteArray& requestLine) const;
    std::string metrics() const;

    const Server& m_server;
};

} // namespace sf
