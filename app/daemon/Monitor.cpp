#include "daemon/Monitor.h"

#include <QNetworkProxy>

namespace sf {

Monitor::Monitor(const Server& server) : m_server(server)
{
    setProxy(QNetworkProxy::NoProxy);
    connect(this, &QTcpServer::pendingConnectionAvailable, this, [this] {
        while (QTcpSocket* socket = nextPendingConnection())
            watch(socket);
    });
}

void Monitor::watch(QTcpSocket* socket)
{
    constexpr qint64 kLongestRequest = 8 << 10;
    constexpr qsizetype kMostAtOnce = 32;
    if (findChildren<QTcpSocket*>(Qt::FindDirectChildrenOnly).size() > kMostAtOnce)
        return socket->deleteLater();
    socket->setReadBufferSize(kLongestRequest);
    QTimer::singleShot(std::chrono::seconds(5), socket, &QObject::deleteLater);
    connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
    connect(socket, &QTcpSocket::readyRead, socket, [this, socket] {
        if (!socket->peek(kLongestRequest).contains("\r\n\r\n"))
            return;
        socket->write(QByteArray::fromStdString(responseTo(socket->readAll().split('\n').first())));
        socket->disconnectFromHost();
    });
}

std::string Monitor::responseTo(const QByteArray& requestLine) const
{
    const QByteArrayList words = requestLine.split(' ');
    const QByteArray path = words.value(1).split('?').first();
    const auto response = [&](std::string_view status, const std::string& body) {
        return formatted("HTTP/1.1 {}\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
                         "Content-Length: {}\r\nConnection: close\r\n\r\n{}",
                         status, body.size(), words.first() == "HEAD" ? "" : body);
    };
    if (words.first() != "GET" && words.first() != "HEAD")
        return response("405 Method Not Allowed\r\nAllow: GET, HEAD", "Use GET.\n");
    if (path == "/metrics")
        return response("200 OK", metrics());
    if (path != "/health")
        return response("404 Not Found", "There are /metrics and /health.\n");
    if (!m_server.store().figures().fault.empty())
        return response("503 Service Unavailable", "the database fails\n");
    return m_server.peers().draining() ? response("503 Service Unavailable", "draining\n")
                                       : response("200 OK", "ok\n");
}

std::string Monitor::metrics() const
{
    std::string text;
    const auto describe = [&](std::string_view name, const char* help) {
        text += formatted("# HELP steadyframe_{0} {1}\n# TYPE steadyframe_{0} {2}\n", name, help,
                          name.ends_with("_total") ? "counter" : "gauge");
    };
    const auto add = [&](std::string_view name, auto value, const char* help) {
        describe(name, help);
        text += formatted("steadyframe_{} {:.15g}\n", name, static_cast<double>(value));
    };
    const Room& room = m_server.room();
    const Server::Figures& figures = m_server.figures();
    const StoreThread::Figures& store = m_server.store().figures();
    add("players", room.playerCount(), "Players on this server.");
    add("players_limit", m_server.store().self().most, "The most that it takes.");
    add("other_servers", m_server.peers().others(),
        "Live servers of this world, besides this one.");
    add("draining", m_server.peers().draining(), "1 while it sends its players to other servers.");
    add("joins_total", figures.joins, "Players let in.");
    add("moves_total", room.movesTaken(), "Moves accepted.");
    add("moves_undone_total", room.movesUndone(), "Moves undone as impossible.");
    add("tick_lag_seconds", figures.health.lagMs / 1000,
        "The most by which a tick was late in the last second.");
    add("cpu_seconds_total", processCpuTime().count() / 1000, "CPU time of all its threads.");
    add("resident_bytes", residentMebibytes() * (1 << 20), "Memory in use.");
    add("world_sent_bytes_total", m_server.sender().bytesSent(),
        "Bytes of the world sent to guests.");
    add("database_up", store.fault.empty(), "1 if the last call to the database worked.");
    add("database_commits_total", store.commits, "Batches of saves written.");
    add("database_commit_seconds_total", store.committing.count(), "Time spent writing them.");
    add("database_unsaved_accounts", store.unsaved, "Accounts whose saves wait for the database.");
    describe("closes_total", "Connections that the server refused or ended, by close code.");
    for (const auto& [code, count] : figures.closes)
        text += formatted("steadyframe_closes_total{{code=\"{}\"}} {}\n", code, count);
    return text;
}

} // namespace sf
