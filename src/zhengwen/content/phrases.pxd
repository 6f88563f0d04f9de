from zhengwen.page.model cimport Block, Box
