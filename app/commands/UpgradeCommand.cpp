#include "commands/Commands.h"
#include "commands/Output.h"
#include "report/Page.h"
#include "report/RecordingFiles.h"
#include "world/Upgrade.h"

#include <QJsonArray>
#include <QUuid>

#include <iostream>

namespace sf {

Outcome<> runUpgrade(const Options& options)
{
    const WorldAddress address = worldAddressOf(options);
    if (isPack(address.file()))
        return badUsage(
            "a packed world cannot be changed; upgrade its folder, and pack that again");
    const std::string main = address.file().toStdString();
    QMap<QString, FileStamp> stamps;
    // Unlike an id from `new`, this one takes over what was saved under the world's name and seed.
    const std::string id = QUuid::createUuid().toString(QUuid::WithoutBraces).toStdString();
    const auto changed = upgradeWorld(main, sourcesFor(address, stamps), id);
    if (!changed)
        return badUsage(printable(changed.error().text()));

    std::vector<std::pair<std::string, std::string>> files(changed->begin(), changed->end());
    std::ranges::stable_partition(files, [&](const auto& file) { return file.first != main; });
    QJsonArray written;
    for (const auto& [path, text] : files) {
        const QString name = stringOf(path);
        if (const Result<> saved = saveFile(name, text); !saved)
            return badUsage(printable(saved.error()));
        written.append(name);
        if (!options.json)
            std::cout << "Wrote " << printable(path) << '\n';
    }
    if (options.json)
        printJson({{"files", written}});
    else if (files.empty())
        std::cout << "Nothing needs to change.\n";
    return {};
}

} // namespace sf
