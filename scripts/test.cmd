@echo off
rem Starts the Python script of the same name, since Windows does not read its first line.
setlocal
set launcher=python
py -3 -V >nul 2>&1
if %errorlevel%==0 set launcher=py -3
if defined PYTHON set launcher="%PYTHON%"
%launcher% "%~dpn0" %*
exit /b %errorlevel%
