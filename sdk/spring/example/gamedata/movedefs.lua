return {
  { name = "tank", footprintx = 2, footprintz = 2, maxslope = 60, maxwaterdepth = 5000 },
  { name = "boat", footprintx = 2, footprintz = 2, minwaterdepth = 10 },
}
