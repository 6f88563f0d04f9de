from zhengwen.content.selection cimport Draft
from zhengwen.page.model cimport Block, Box, Page
