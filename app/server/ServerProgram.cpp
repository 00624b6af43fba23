#include "server/ServerProgram.h"

#include "files/Folders.h"
#include "files/WorldFile.h"
#include "platform/StopSignals.h"
#include "server/Backup.h"
#include "server/Server.h"
#include "server/Tls.h"
#include "world/Daylight.h"

#include <CLI/CLI.hpp>
#include <QCoreApplication>
#include <QDateTime>

#include <iostream>

namespace sf {
namespace {

constexpr int kBadUsage = 2;

struct Flags {
    std::string world;
    bool outsideAllowed = false;
    std::string listen = "127.0.0.1";
    quint16 port = kUsualPort;
    std::string data;
    std::string password;
    std::string certificate;
    std::string key;
    std::vector<std::string> origins;
    std::string time;
    std::size_t mostPlayers = kMostPlayers;
    std::string backup;

    QString dataFolder() const { return data.empty() ? dataPath("server") : stringOf(data); }
};

void describe(CLI::App& app, Flags& flags)
{
    app.set_version_flag("--version", formatted("Steadyframe {}", kBuild));
    app.add_option("--world", flags.world, "A world file or folder; by default, the island")
        ->type_name("WORLD");
    app.add_flag("--allow-outside", flags.outsideAllowed,
                 "Let the world read files outside its folder");
    app.add_option("--listen", flags.listen,
                   "By default 127.0.0.1, for this computer only; 0.0.0.0 is every network")
        ->type_name("ADDRESS");
    app.add_option("--port", flags.port,
                   formatted("By default {}; 0 takes any that is free", kUsualPort))
        ->type_name("N");
    app.add_option("--data", flags.data,
                   "Where players are kept; by default, ~/.local/share/steadyframe/server")
        ->type_name("DIR");
    app.add_option("--password", flags.password, "What players must give to join")
        ->envname(kPasswordVariable)
        ->type_name("TEXT");
    CLI::Option* certificate =
        app.add_option("--cert", flags.certificate, "A PEM certificate chain, to serve wss://")
            ->type_name("FILE");
    certificate->needs(
        app.add_option("--key", flags.key, "Its PEM key")->type_name("FILE")->needs(certificate));
    app.add_option("--allow-origin", flags.origins,
                   "A web origin whose pages may connect, or * for any")
        ->type_name("ORIGIN");
    app.add_option("--time", flags.time, "The time of day to start at")->type_name("HH:MM");
    app.add_option("--max-players", flags.mostPlayers, "Further players are refused")
        ->check(CLI::Range(std::size_t{1}, kMostPlayers))
        ->type_name("N");
    app.add_subcommand("backup", "Copy the room in --data, whether or not its server runs")
        ->fallthrough()
        ->add_option("OUT", flags.backup,
                     "A new folder to use as --data, or a file whose name ends in .sqlite")
        ->required()
        ->check([](const std::string& out) { return out.empty() ? "it is empty" : ""; });
}

void log(const QString& line)
{
    std::cout << QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString() << ' '
              << line.toStdString() << '\n'
              << std::flush;
}

std::expected<ServerOptions, QString> optionsFrom(const Flags& flags)
{
    const auto text = QString::fromStdString;
    const std::optional<QHostAddress> address = parseListenAddress(text(flags.listen));
    if (!address)
        return std::unexpected(
            QString("--listen: \"%1\" is not an IP address").arg(text(flags.listen)));
    const auto password = parsePassword(flags.password);
    if (!password)
        return std::unexpected(password.error());
    ServerOptions options{.address = *address,
                          .port = flags.port,
                          .dataFolder = flags.dataFolder(),
                          .keys = {*password},
                          .rules = {.mostPlayers = flags.mostPlayers},
                          .log = log};
    for (const std::string& origin : flags.origins)
        options.origins << QUrl(text(origin)).toString(QUrl::StripTrailingSlash);
    if (!flags.time.empty()) {
        const std::optional<float> hour = parseHour(flags.time);
        if (!hour)
            return std::unexpected(QString("--time: \"%1\" is not a time of day, such as 17:30")
                                       .arg(text(flags.time)));
        options.clock = {*hour};
    }
    if (flags.certificate.empty())
        return options;
    return readTls(text(flags.certificate), text(flags.key)).transform([&](const auto& tls) {
        options.tls = tls;
        return options;
    });
}

std::expected<void, QString> serve(const Flags& flags)
{
    const StopSignals stopSignals;
    const auto world = loadWorld({stringOf(flags.world), flags.outsideAllowed}).reading.playable();
    if (!world)
        return std::unexpected(stringOf(world.error().text()));
    auto server = optionsFrom(flags).and_then(
        [&](const ServerOptions& options) { return Server::start(*world, options); });
    if (!server)
        return std::unexpected(server.error());
    log(QString("serving \"%1\" on %2").arg((*world)->name, (*server)->url().toString()));
    QCoreApplication::exec();
    server->reset();
    log("stopped");
    return {};
}

std::expected<void, QString> runBackup(const Flags& flags)
{
    return backUp(flags.dataFolder(), stringOf(flags.backup)).transform([](const QString& file) {
        std::cout << "Wrote " << file.toStdString() << '\n';
    });
}

} // namespace

int runServerProgram(int count, char** arguments)
{
    CLI::App app("A Steadyframe room for players to meet in. It stops on SIGTERM or Ctrl+C.",
                 "steadyframe-server");
    Flags flags;
    describe(app, flags);
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : kBadUsage;
    }
    prepareForManySockets();
    // The room outlives whatever reads its log.
    surviveClosedPipes();
    int none = 1;
    const QCoreApplication application(none, arguments);
    const std::expected<void, QString> outcome =
        app.got_subcommand("backup") ? runBackup(flags) : serve(flags);
    if (!outcome)
        std::cerr << "steadyframe-server: " << outcome.error().toStdString() << '\n';
    return outcome ? 0 : kBadUsage;
}

} // namespace sf
