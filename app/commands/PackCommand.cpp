#include "author/ImageCodec.h"
#include "commands/Commands.h"
#include "commands/Output.h"
#include "report/Page.h"
#include "report/RecordingFiles.h"
#include "text/Format.h"

#include <iostream>

namespace sf {

Outcome<> runPack(const Options& options)
{
    const QString out = stringOf(options.output);
    if (QFileInfo::exists(out) && !isPack(out))
        return badUsage(out +
                        " is there already and is not a packed world, so it is left as it is");
    // Packing decodes no picture, and would pass one that is missing or damaged.
    const bool builtIn = options.world == "island" && !QFileInfo::exists("island");
    const WorldAddress address = builtIn ? WorldAddress() : worldAddressOf(options);
    if (const auto world = loadWorld(address, readPicture).reading.playable(); !world)
        return badUsage(printable(world.error().text()));
    const auto packed = packWorld(address);
    if (!packed)
        return badUsage(printable(formatted("cannot pack {}: {}", options.world, packed.error())));
    const std::string bytes = packed->first.bytes();
    if (const Result<> saved = saveFile(out, bytes); !saved)
        return badUsage(printable(saved.error()));
    if (options.json)
        printJson({{"file", out},
                   {"bytes", static_cast<qint64>(bytes.size())},
                   {"hash", QString(QByteArrayView(packed->second->hash).toByteArray().toHex())}});
    else
        std::cout << "Wrote " << printable(options.output) << ", "
                  << formatBytes(bytes.size()).toStdString() << '\n';
    return {};
}

} // namespace sf
