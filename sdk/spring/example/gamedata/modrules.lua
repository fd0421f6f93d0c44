return { sensors = { los = { losMipLevel = 2, airMipLevel = 3, radarMipLevel = 3 } } }
