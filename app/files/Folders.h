#pragma once

#include <QStandardPaths>

namespace sf {

/// A path inside the user's folder of Steadyframe's data.
inline QString dataPath(const QString& inside = {})
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/steadyframe/" +
           inside;
}

} // namespace sf
