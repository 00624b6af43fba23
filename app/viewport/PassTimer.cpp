#include "viewport/PassTimer.h"

#include "platform/Process.h"

#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>
#include <QVulkanDeviceFunctions>
#include <rhi/qrhi.h>

namespace sf {
namespace {

/// The queries end with their context.
class OpenGlQueries final : public PassTimer::Queries {
public:
    explicit OpenGlQueries(int count) : m_names(count)
    {
        m_context.extraFunctions()->glGenQueries(count, m_names.data());
    }

    void write(QRhiCommandBuffer&, int index) override { m_counter(m_names[index], GL_TIMESTAMP); }

    std::optional<double> read(int index) override
    {
        GLuint64 value = 0;
        m_get(m_names[index], GL_QUERY_RESULT_AVAILABLE, &value);
        if (value == 0)
            return std::nullopt;
        m_get(m_names[index], GL_QUERY_RESULT, &value);
        // A double holds the count exactly only if it is not counted from 1970.
        m_zero = m_zero.value_or(value);
        return static_cast<double>(static_cast<std::int64_t>(value - *m_zero));
    }

private:
    QOpenGLContext& m_context = *QOpenGLContext::currentContext();
    PFNGLQUERYCOUNTERPROC m_counter =
        reinterpret_cast<PFNGLQUERYCOUNTERPROC>(m_context.getProcAddress("glQueryCounter"));
    PFNGLGETQUERYOBJECTUI64VPROC m_get = reinterpret_cast<PFNGLGETQUERYOBJECTUI64VPROC>(
        m_context.getProcAddress("glGetQueryObjectui64v"));
    std::vector<GLuint> m_names;
    std::optional<GLuint64> m_zero;
};

class VulkanQueries final : public PassTimer::Queries {
public:
    VulkanQueries(const QRhiVulkanNativeHandles& handles, int count)
        : m_device(handles.dev), m_functions(*handles.inst->deviceFunctions(m_device))
    {
        VkPhysicalDeviceProperties properties;
        handles.inst->functions()->vkGetPhysicalDeviceProperties(handles.physDev, &properties);
        m_nanosecondsATick = properties.limits.timestampPeriod;
        const VkQueryPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                         .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                         .queryCount = static_cast<std::uint32_t>(count)};
        m_functions.vkCreateQueryPool(m_device, &pool, nullptr, &m_pool);
    }

    VulkanQueries(VulkanQueries&&) = delete;

    ~VulkanQueries() override
    {
        m_functions.vkDeviceWaitIdle(m_device);
        m_functions.vkDestroyQueryPool(m_device, m_pool, nullptr);
    }

    void write(QRhiCommandBuffer& commands, int index) override
    {
        if (!m_pool)
            return;
        VkCommandBuffer native =
            static_cast<const QRhiVulkanCommandBufferNativeHandles*>(commands.nativeHandles())
                ->commandBuffer;
        m_functions.vkCmdResetQueryPool(native, m_pool, index, 1);
        m_functions.vkCmdWriteTimestamp(native, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, m_pool,
                                        index);
    }

    std::optional<double> read(int index) override
    {
        std::uint64_t ticks = 0;
        if (!m_pool ||
            m_functions.vkGetQueryPoolResults(m_device, m_pool, index, 1, sizeof ticks, &ticks,
                                              sizeof ticks, VK_QUERY_RESULT_64_BIT) != VK_SUCCESS)
            return std::nullopt;
        m_zero = m_zero.value_or(ticks);
        return static_cast<double>(static_cast<std::int64_t>(ticks - *m_zero)) * m_nanosecondsATick;
    }

private:
    VkDevice m_device;
    QVulkanDeviceFunctions& m_functions;
    VkQueryPool m_pool = VK_NULL_HANDLE;
    double m_nanosecondsATick = 1;
    std::optional<std::uint64_t> m_zero;
};

std::unique_ptr<PassTimer::Queries> queriesOf(QRhi& rhi, int count)
{
    if (!rhi.isFeatureSupported(QRhi::Timestamps))
        return nullptr;
    if (rhi.backend() == QRhi::Vulkan)
        return std::make_unique<VulkanQueries>(
            *static_cast<const QRhiVulkanNativeHandles*>(rhi.nativeHandles()), count);
    return std::make_unique<OpenGlQueries>(count);
}

} // namespace

void PassTimer::beginFrame(QRhi& rhi)
{
    if (std::exchange(m_rhi, &rhi) != &rhi) {
        m_queries = queriesOf(rhi, kMarksAFrame * static_cast<int>(m_marks.size()));
        rhi.addCleanupCallback([self = shared_from_this()](QRhi*) {
            self->m_queries.reset();
            self->m_rhi = nullptr;
            self->m_marks = {};
        });
    }
    m_timing = m_queries != nullptr;
}

PassTimer::Issuing PassTimer::endFrame()
{
    if (std::exchange(m_timing, false)) {
        ++m_frame;
        logOldest();
        marks() = {};
    }
    return std::exchange(m_issuing, {});
}

void PassTimer::mark(QRhiCommandBuffer& commands, Pass pass)
{
    Marks& now = marks();
    if (!m_timing || now.count == kMarksAFrame)
        return;
    const auto began = ZoneLog::Clock::now();
    if (now.count == 0)
        now.firstAt = began;
    now.passes[now.count] = pass;

    const ZoneScope zone(Zone::Driver);
    const auto before = threadCpuTime();
    commands.beginExternal();
    m_queries->write(commands, firstQuery() + now.count++);
    commands.endExternal();
    if (m_rhi->backend() == QRhi::OpenGLES2) {
        m_issuing.ms += FloatMs(ZoneLog::Clock::now() - began).count();
        m_issuing.cpuMs += FloatMs(threadCpuTime() - before).count();
    }
}

/// The GPU's clock is its own, so the first pass is put where the CPU issued it.
void PassTimer::logOldest()
{
    constexpr double kLongestNs = 60e9;
    const Marks& oldest = marks();
    const std::optional<double> first =
        oldest.count > 0 ? m_queries->read(firstQuery()) : std::nullopt;
    const auto timeOf = [&](double ns) {
        return oldest.firstAt + std::chrono::nanoseconds(std::llround(ns - *first));
    };
    for (int index = 0; first && index + 1 < oldest.count; index += 2) {
        const std::optional<double> begin = m_queries->read(firstQuery() + index);
        const std::optional<double> end = m_queries->read(firstQuery() + index + 1);
        if (!begin || !end || *begin < *first || *end < *begin || *end - *first > kLongestNs)
            continue;
        ZoneLog::Entry* entry = m_log->open(Zone::Pass);
        if (entry) {
            entry->begin = timeOf(*begin);
            entry->end = timeOf(*end);
            entry->subject << specOf(oldest.passes[index]).name;
        }
        m_log->close(entry, true);
    }
}

} // namespace sf
