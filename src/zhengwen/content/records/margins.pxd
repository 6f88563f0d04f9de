from zhengwen.page.model cimport Block, Box

cpdef Box meeting(Box box, Block block)
