#pragma once

#include "viewport/Variants.h"

#include <QDir>

class QQmlComponent;
class QQuick3DMaterial;
class QQuick3DRenderExtension;
class QQuick3DTexture;
class QQuick3DViewport;

namespace sf {

/// Makes each variant's Quick3D material from the render table, when it is first needed.
class Materials {
public:
    /// The environment variable that names a folder to read in place of resources/shaders.
    static constexpr const char* kFolderVariable = "STEADYFRAME_SHADERS";

    static QDir folder() { return qEnvironmentVariable(kFolderVariable, ":/shaders"); }

    /// `view` is a WorldView, and owns all that is made here.
    Materials(QQuick3DViewport& view, QStringList defines)
        : m_view(view), m_defines(std::move(defines))
    {
    }

    /// Lets materials read what a pass draws.
    void addResult(Pass pass, QQuick3DRenderExtension& provider);

    QQuick3DMaterial& operator[](std::size_t variant);

private:
    QQuick3DMaterial* make(const Variant& variant);
    QString sourceOf(const QString& files, const QString& suffix, const QStringList& defines) const;

    QQuick3DViewport& m_view;
    QStringList m_defines; ///< For every shader.
    QDir m_folder = folder();
    ByPass<QQuick3DTexture*> m_results{};
    std::map<QByteArray, QQmlComponent*> m_components; ///< By the samplers that they declare.
    std::array<QQuick3DMaterial*, kVariants.size()> m_made{};
};

} // namespace sf
