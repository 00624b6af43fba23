#include "daemon/ServerProgram.h"

#include "base/Counted.h"
#include "daemon/AdminCommands.h"
#include "daemon/Backup.h"
#include "daemon/Import.h"
#include "daemon/Monitor.h"
#include "daemon/Postgres.h"
#include "files/Folders.h"
#include "files/WorldFile.h"
#include "platform/StopSignals.h"
#include "server/Server.h"
#include "server/Tls.h"
#include "world/Daylight.h"

#include <CLI/CLI.hpp>
#include <QCoreApplication>
#include <QDateTime>

#include <iostream>

namespace sf {
namespace {

constexpr int kUnsaved = 1;
constexpr int kBadUsage = 2;

/// By default, the port for metrics is this much above the room's.
constexpr int kMetricsPortAbove = 2000;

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
    std::string database;
    std::string advertised;
    int perAddress = DoorRules().perAddress;
    std::vector<std::string> proxies;
    std::vector<std::string> unlimited;
    bool needsTunnel = false;
    bool keepsWorld = false;
    std::string metricsListen = "127.0.0.1";
    std::optional<quint16> metricsPort;
    bool noMetrics = false;

    QString dataFolder() const { return data.empty() ? dataPath("server") : stringOf(data); }
};

void describeDoor(CLI::App& app, Flags& flags)
{
    app.add_option(
           "--per-address", flags.perAddress,
           formatted(
               "Connections at once, and new accounts an hour, from one address; by default, {}",
               flags.perAddress))
        ->check(CLI::Range(1, 100'000))
        ->type_name("N");
    app.add_option("--proxy", flags.proxies, "A proxy whose X-Forwarded-For is believed")
        ->allow_extra_args(false)
        ->type_name("ADDRESS[/BITS]");
    app.add_option("--unlimited", flags.unlimited,
                   "An address that those limits leave out, as for bots")
        ->allow_extra_args(false)
        ->type_name("ADDRESS[/BITS]");
    app.add_flag("--require-tunnel", flags.needsTunnel,
                 "Refuse clients on other machines that use no tunnel");
    app.add_flag("--no-send-world", flags.keepsWorld, "Do not send the world to those who lack it");
}

void describeOperation(CLI::App& app, Flags& flags)
{
    app.add_option(
           "--database", flags.database,
           "Share PostgreSQL with other servers, in place of --data; or set STEADYFRAME_DATABASE")

        ->type_name("URL");
    app.add_option("--advertise", flags.advertised,
                   "Where the other servers send players; by default, where this one listens")
        ->type_name("URL");
    app.add_option("--metrics-listen", flags.metricsListen,
                   "For /metrics and /health; by default, 127.0.0.1")
        ->type_name("ADDRESS");
    app.add_option("--metrics-port", flags.metricsPort,
                   formatted("By default, {} above --port", kMetricsPortAbove))
        ->type_name("N");
    app.add_flag("--no-metrics", flags.noMetrics, "Offer neither");
}

void describe(CLI::App& app, Flags& flags)
{
    app.require_subcommand(0, 1);
    app.set_version_flag("--version", formatted("Steadyframe {}", kBuild));
    app.add_option("--world", flags.world, "A world file, folder or pack; by default, the island")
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
    describeDoor(app, flags);
    describeOperation(app, flags);
    app.add_subcommand("import", "Copy the room in --data into an empty --database")->fallthrough();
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

std::expected<Subnets, QString> subnetsOf(const char* flag, const std::vector<std::string>& texts)
{
    Subnets subnets;
    for (const std::string& text : texts) {
        const QString typed = stringOf(text).trimmed();
        const std::optional<QHostAddress> one = parseListenAddress(typed);
        subnets << QHostAddress::parseSubnet(one ? one->toString() : typed);
        if (subnets.last().second < 0 || (!one && !typed.contains('/')))
            return std::unexpected(
                QString("%1: \"%2\" is not an address such as 10.0.0.5 or 10.0.0.0/8")
                    .arg(flag, typed));
    }
    return subnets;
}

/// Adds what concerns other machines: proxies, and the other servers.
std::expected<ServerOptions, QString> withNetwork(ServerOptions options, const Flags& flags)
{
    const auto proxies = subnetsOf("--proxy", flags.proxies);
    const auto unlimited = subnetsOf("--unlimited", flags.unlimited);
    const auto advertised =
        flags.advertised.empty() ? QUrl() : parseRoomUrl(stringOf(flags.advertised));
    if (!proxies || !unlimited)
        return std::unexpected(proxies ? unlimited.error() : proxies.error());
    if (!advertised)
        return std::unexpected("--advertise: " + advertised.error());
    options.door.proxies = *proxies;
    options.door.unlimited = *unlimited;
    options.advertised = *advertised;
    if (!flags.database.empty())
        options.database = [&flags] { return Postgres::open(flags.database); };
    return options;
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
                          .door = {.password = *password,
                                   .perAddress = flags.perAddress,
                                   .needsTunnel = flags.needsTunnel},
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

/// Gives a line for the log. A port that nobody asked for may be taken, and the room runs anyway.
std::expected<QString, QString> startMonitor(Monitor& monitor, const Flags& flags)
{
    const std::optional<QHostAddress> address = parseListenAddress(stringOf(flags.metricsListen));
    if (!address)
        return std::unexpected(
            QString("--metrics-listen: \"%1\" is not an IP address").arg(flags.metricsListen));
    const int usual = flags.port + kMetricsPortAbove;
    const quint16 port =
        flags.metricsPort.value_or(flags.port == 0 || usual > UINT16_MAX ? 0 : usual);
    if (monitor.listen(*address, port)) {
        QUrl url("http://host/metrics");
        url.setHost(address->toString());
        url.setPort(monitor.serverPort());
        return "metrics are at " + url.toString();
    }
    const QString fault = QString("no metrics on port %1: %2").arg(port).arg(monitor.errorString());
    return flags.metricsPort ? std::unexpected(fault) : std::expected<QString, QString>(fault);
}

/// Gives the status to exit with.
std::expected<int, QString> serve(const Flags& flags)
{
    const StopSignals stopSignals;
    const WorldAddress address{stringOf(flags.world), flags.outsideAllowed};
    auto packed =
        flags.keepsWorld ? std::unexpected("--no-send-world is given") : packWorld(address);
    const auto world = packed ? packed->second : loadWorld(address).reading.playable();
    if (!world)
        return std::unexpected(stringOf(world.error().text()));
    const auto started =
        optionsFrom(flags)
            .and_then([&](const ServerOptions& options) { return withNetwork(options, flags); })
            .and_then([&](const ServerOptions& options) { return Server::start(*world, options); });
    if (!started)
        return std::unexpected(started.error());
    Server& server = **started;
    Monitor monitor(server);
    const auto monitoring = flags.noMetrics ? QString() : startMonitor(monitor, flags);
    if (!monitoring)
        return std::unexpected(monitoring.error());

    log(QString("serving \"%1\" on %2").arg((*world)->name, server.url().toString()));
    if (server.store().shared())
        log("players are kept in PostgreSQL, and other servers send them to " +
            server.store().self().address.section("//", 1));
    if (!monitoring->isEmpty())
        log(*monitoring);
    if (packed)
        server.sender().offer(
            std::make_shared<OfferedWorld>(std::move(packed->first), (*world)->hash));
    else
        log(QString("the world is not sent to those who lack it: %1").arg(packed.error()));
    QCoreApplication::exec();
    const bool saved = server.stop();
    log(saved ? "stopped" : "stopped, but the last saves could not be written");
    return saved ? 0 : kUnsaved;
}

std::expected<std::unique_ptr<Sql>, QString> openForCommand(const Flags& flags)
{
    return flags.database.empty() ? SqliteFile::open(flags.dataFolder(), SqliteFile::User::Command)
                                  : Postgres::open(flags.database, std::chrono::minutes(2));
}

std::expected<void, QString> runImport(const Flags& flags)
{
    if (flags.database.empty())
        return std::unexpected("import needs --database, to say where the room goes");
    return openForCommand(flags)
        .and_then([&](const auto& sql) { return importRoom(flags.dataFolder(), *sql); })
        .transform([](int accounts) {
            std::cout << "Imported " << counted(accounts, "account") << ".\n";
        });
}

std::expected<void, QString> runBackup(const Flags& flags)
{
    if (!flags.database.empty())
        return std::unexpected("backup copies a --data folder. For --database, use pg_dump");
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
    AdminCommands admin(app);
    try {
        app.parse(count, app.ensure_utf8(arguments));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : kBadUsage;
    }
    // A command that names a folder means that one. The service names its folder in any case.
    const bool meansFolder =
        !flags.data.empty() && (admin.chosen() || app.got_subcommand("backup"));
    if (flags.database.empty() && !meansFolder)
        flags.database = qEnvironmentVariable("STEADYFRAME_DATABASE").toStdString();
    prepareForManySockets();
    // The room outlives whatever reads its log.
    surviveClosedPipes();
    int none = 1;
    const QCoreApplication application(none, arguments);
    const auto runCommand = [&] {
        if (admin.chosen())
            return openForCommand(flags).and_then([&](const auto& sql) { return admin.run(*sql); });
        return app.got_subcommand("backup") ? runBackup(flags) : runImport(flags);
    };
    const std::expected<int, QString> outcome =
        app.get_subcommands().empty() ? serve(flags) : runCommand().transform([] { return 0; });
    if (!outcome)
        std::cerr << "steadyframe-server: " << outcome.error().toStdString() << '\n';
    return outcome.value_or(kBadUsage);
}

} // namespace sf
