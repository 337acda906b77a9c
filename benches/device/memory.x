/* The emulated boards get enough RAM for the tables and the paths of one site. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 4M
}
