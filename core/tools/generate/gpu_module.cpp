#include "core/foundation/math/random.h"
#include "core/tools/generate/height_shader.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <algorithm>
#include <array>
#include <memory>

namespace sightline {
namespace {

constexpr const char* kHeightsSource =
#include <heights.comp.inc>
    ;

/// Devices need no window system. Those of hardware come before Mesa's software one.
std::vector<EGLDeviceEXT> eglDevices()
{
    const auto list = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto ask = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    std::vector<EGLDeviceEXT> devices(32);
    EGLint count = 0;
    if (list == nullptr || ask == nullptr
        || list(static_cast<EGLint>(devices.size()), devices.data(), &count) == EGL_FALSE)
        return {};
    devices.resize(count);
    std::ranges::stable_partition(devices, [&](EGLDeviceEXT device) {
        const char* extensions = ask(device, EGL_EXTENSIONS);
        return extensions == nullptr || std::string_view(extensions).find("device_software") == std::string_view::npos;
    });
    return devices;
}

class GlHeightShader final : public HeightShader {
public:
    explicit GlHeightShader(EGLDeviceEXT device)
        : m_display(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr))
    {
        constexpr std::array kVersion{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
        if (eglInitialize(m_display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE)
            return;
        m_context = eglCreateContext(m_display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kVersion.data());
        if (m_context == EGL_NO_CONTEXT || !makeCurrent(m_context))
            return;
        const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &kHeightsSource);
        glGetProgramiv(program, GL_LINK_STATUS, &m_linked);
        glUseProgram(program);
        GLuint buffer = 0;
        glGenBuffers(1, &buffer);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    }
    GlHeightShader(const GlHeightShader&) = delete;
    GlHeightShader& operator=(const GlHeightShader&) = delete;
    ~GlHeightShader() override
    {
        makeCurrent(EGL_NO_CONTEXT);
        eglDestroyContext(m_display, m_context);
    }

    bool works() const { return m_linked == GL_TRUE; }

    std::string renderer() const override
    {
        makeCurrent(m_context);
        return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    }

    std::vector<double> heights(const Land& land, const Vec3& corner, double cell, std::uint32_t side) const override
    {
        constexpr std::uint32_t kGroupSide = 8;
        std::vector<double> values(std::size_t{side} * side);
        const auto bytes = static_cast<GLsizeiptr>(values.size() * sizeof(double));
        const std::uint64_t seeded = Random(land.seed()).state();
        makeCurrent(m_context);
        glBufferData(GL_SHADER_STORAGE_BUFFER, bytes, nullptr, GL_STREAM_READ);
        glUniform2ui(0, static_cast<GLuint>(seeded), static_cast<GLuint>(seeded >> 32));
        glUniform4d(1, corner.x, corner.y, cell, land.relief());
        glUniform1ui(3, side);
        glDispatchCompute((side + kGroupSide - 1) / kGroupSide, (side + kGroupSide - 1) / kGroupSide, 1);
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, bytes, values.data());
        return values;
    }

private:
    bool makeCurrent(EGLContext context) const
    {
        return eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
    }

    EGLDisplay m_display;
    EGLContext m_context = EGL_NO_CONTEXT;
    GLint m_linked = GL_FALSE;
};

} // namespace
} // namespace sightline

sightline::HeightShader* sightlineHeightShader()
{
    for (EGLDeviceEXT device : sightline::eglDevices()) {
        if (auto shader = std::make_unique<sightline::GlHeightShader>(device); shader->works())
            return shader.release();
    }
    return nullptr;
}
