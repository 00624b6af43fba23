#include "viewport/Materials.h"

#include <QQmlComponent>
#include <QQmlProperty>
#include <QtQuick3D/private/qquick3dcustommaterial_p.h>
#include <QtQuick3D/private/qquick3dviewport_p.h>

namespace sf {
namespace {

void setPipelineState(QQuick3DCustomMaterial& material, const MaterialSpec& spec)
{
    using enum QQuick3DCustomMaterial::BlendMode;
    using Material = QQuick3DMaterial;
    // In the order of MaterialSpec's enums.
    constexpr std::array kFactors{
        std::pair(NoBlend, NoBlend), std::pair(SrcAlpha, OneMinusSrcAlpha),
        std::pair(SrcAlpha, One),    std::pair(One, OneMinusSrcAlpha),
        std::pair(Zero, SrcColor),   std::pair(One, OneMinusSrcColor)};
    constexpr std::array kCullModes{Material::BackFaceCulling, Material::FrontFaceCulling,
                                    Material::NoCulling};
    constexpr std::array kDepthModes{Material::OpaqueOnlyDepthDraw, Material::AlwaysDepthDraw,
                                     Material::NeverDepthDraw};

    material.setCullMode(kCullModes[std::to_underlying(spec.cull)]);
    material.setDepthDrawMode(spec.fullscreen() ? Material::NeverDepthDraw
                                                : kDepthModes[std::to_underlying(spec.depthWrite)]);
    if (spec.blend == MaterialSpec::Blend::Opaque)
        return;
    material.setSrcBlend(kFactors[std::to_underlying(spec.blend)].first);
    material.setDstBlend(kFactors[std::to_underlying(spec.blend)].second);
    // The picture's own alpha stays 1, or the window would show through it.
    material.setSrcAlphaBlend(Zero);
    material.setDstAlphaBlend(One);
}

} // namespace

void Materials::addResult(Pass pass, QQuick3DRenderExtension& provider)
{
    auto* texture = m_results[pass] = new QQuick3DTexture(m_view.scene());
    texture->setTextureProvider(&provider);
    texture->setHorizontalTiling(QQuick3DTexture::ClampToEdge);
    texture->setVerticalTiling(QQuick3DTexture::ClampToEdge);
    if (!specOf(pass).filtered) {
        texture->setMinFilter(QQuick3DTexture::Nearest);
        texture->setMagFilter(QQuick3DTexture::Nearest);
    }
}

QQuick3DMaterial& Materials::operator[](std::size_t variant)
{
    if (!m_made[variant])
        m_made[variant] = make(kVariants[variant]);
    return *m_made[variant];
}

QQuick3DMaterial* Materials::make(const Variant& variant)
{
    const MaterialSpec& spec = specOf(variant.shading);
    std::map<QByteArray, QQuick3DTexture*> samplers;
    for (const auto& [sampler, pass] : spec.inputs) {
        if (!sampler.empty())
            samplers[QByteArray(sampler)] = m_results[pass];
    }
    if (spec.readsShore)
        samplers["shoreField"] = m_view.findChild<QQuick3DTexture*>("shore");
    if (variant.textured)
        samplers["atlas"] = m_view.findChild<QQuick3DTexture*>("atlas");

    if (variant.skinned)
        samplers["jointTable"] = m_view.findChild<QQuick3DTexture*>("joints");

    // Quick3D takes a material's samplers from its declared properties.
    QByteArray declarations = spec.readsShore ? "property matrix4x4 seaColours\n" : "";
    for (const QByteArray& sampler : samplers | std::views::keys)
        declarations += "property TextureInput " + sampler + ": TextureInput {}\n";
    QQmlComponent*& component = m_components[declarations];
    if (!component) {
        component = new QQmlComponent(qmlEngine(&m_view), &m_view);
        component->setData("import QtQuick; import QtQuick3D; import Steadyframe; WorldMaterial {" +
                               declarations + "}",
                           {});
    }
    auto* material = qobject_cast<QQuick3DCustomMaterial*>(component->create());
    assert(material);
    material->setParent(&m_view);
    material->setParentItem(m_view.scene());
    for (const auto& [sampler, texture] : samplers)
        QQmlProperty::write(material, sampler + ".texture", QVariant::fromValue(texture));

    const MaterialSpec::Shader& shader = variant.textured ? spec.textured : spec.shader;
    QStringList defines = QString::fromUtf8(shader.defines).split(' ', Qt::SkipEmptyParts);
    if (variant.instanced)
        defines << "INSTANCED";
    if (variant.skinned)
        defines << "SKINNED";
    defines << m_defines;
    material->setVertexShaderCode(sourceOf(
        "conventions common vertex " + QString::fromUtf8(shader.vertex), ".vert", defines));
    material->setFragmentShaderCode(
        sourceOf("conventions common " + QString::fromUtf8(shader.fragment), ".frag", defines));
    setPipelineState(*material, spec);
    return material;
}

/// Quick3D has no #include for a material's own files, so they are joined here.
QString Materials::sourceOf(const QString& files, const QString& suffix,
                            const QStringList& defines) const
{
    QString source;
    for (const QString& name : defines)
        source += "#define " + name + '\n';
    for (const QString& name : (QString(files).replace(' ', ".glsl ") + suffix).split(' ')) {
        QFile file(m_folder.filePath(name));
        source += file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll())
                                                 : "#error cannot read " + name;
        source += '\n';
    }
    return source;
}

} // namespace sf
